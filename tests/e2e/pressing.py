def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()
